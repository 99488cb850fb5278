"""Files as people write them, read into passages: a back end for each kind, and one `Document`."""

from nsqa.documents.document import Document, read_document, text_document

__all__ = ["Document", "read_document", "text_document"]
