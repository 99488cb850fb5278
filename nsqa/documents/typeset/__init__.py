"""What PDF, Word and PowerPoint files share: formatted runs of text, merged cells, and places on a page."""
