"""The least that a Streamlit page can be: the baseline for every figure about the interface."""

import streamlit as st

st.metric("Value", st.slider("Rate", 0.0, 1.0, 0.5, 0.01))
