"""From Typst's pages to a print shop's PDF/X-1a. It works on the PDF, so it covers any layout or template."""
