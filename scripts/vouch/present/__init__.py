"""The terminal, Markdown, HTML and notifications, made from typed results."""
