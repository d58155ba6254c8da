"""From a whole text to its entries: markup, rows, cells, lists and headings."""
