"""Translations, number formats, and the wordings that say who was selected and what for."""
