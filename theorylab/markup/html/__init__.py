"""The HTML that authors may write in Markdown."""
