"""A question and an answer into a statement."""

from nsqa.language.questions.form import QuestionForm, QuestionKind, read_questions

__all__ = ["QuestionForm", "QuestionKind", "read_questions"]
