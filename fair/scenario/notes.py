"""What the author of a findings note has typed."""

from dataclasses import dataclass

PARTS = 7
LONGEST_TEXT = 10_000


@dataclass(frozen=True)
class NoteText:
    title: str = ""
    question: str = ""
    tolerance_reason: str = ""
    recommendation: str = ""
    owner: str = ""
    review: str = ""
    additions: tuple[str, ...] = ("",) * PARTS

    @property
    def missing(self) -> list[str]:
        """The fields that a finished note must have."""
        needed = ("question", "tolerance_reason", "recommendation", "owner", "review")
        return [field for field in needed if not getattr(self, field).strip()]

    @property
    def everything(self) -> str:
        named = (
            self.title,
            self.question,
            self.tolerance_reason,
            self.recommendation,
            self.owner,
            self.review,
        )
        return "\n".join((*named, *self.additions))
