"""Small workbooks, written as the two formats lay them out."""

import io
import zipfile
from xml.sax.saxutils import escape

_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_ODS = "application/vnd.oasis.opendocument.spreadsheet"


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            packing = zipfile.ZIP_STORED if name == "mimetype" else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(name), text.encode(errors="replace"), packing)
    return file.getvalue()


def xlsx(**sheets):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def sheet(rows):
        cells = (
            "".join(cell(f"{chr(65 + x)}{y}", each) for x, each in enumerate(row))
            for y, row in enumerate(rows, 1)
        )
        return (
            f"<worksheet><sheetData>{''.join(f'<row>{row}</row>' for row in cells)}</sheetData></worksheet>"
        )

    def link(name, kind, target):
        return f'<Relationship Id="{name}" Type="{_LINKS}/{kind}" Target="{target}"/>'

    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(link(name, "worksheet", f"worksheets/{name}.xml") for name in sheets)
    return {
        "_rels/.rels": f"<Relationships>{link('book', 'officeDocument', 'xl/workbook.xml')}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        **{f"xl/worksheets/{name}.xml": sheet(rows) for name, rows in sheets.items()},
    }


def ods(**sheets):
    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def sheet(name, rows):
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        return f'<table:table table:name="{name}">{body}</table:table>'

    tables = "".join(map(sheet, sheets, sheets.values()))
    return {
        "mimetype": _ODS,
        "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
        "content.xml": f"<office:spreadsheet>{tables}</office:spreadsheet>",
    }
