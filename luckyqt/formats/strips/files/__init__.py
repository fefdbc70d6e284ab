"""From the bytes of a CSV, TSV or XLSX file to rows of cells."""
