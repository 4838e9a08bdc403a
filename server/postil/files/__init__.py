"""PDFs: their bytes, who holds them, their text and their papers."""
