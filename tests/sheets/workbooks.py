import io

import openpyxl


def workbook(tabs, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()
