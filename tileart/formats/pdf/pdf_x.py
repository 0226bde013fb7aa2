"""What a CMYK PDF with embedded fonts still needs to be PDF/X-4: an output intent, and metadata that says so."""

import uuid
from html import escape

import pydyf

from tileart.formats.pdf.document import PdfFile
from tileart.formats.press import Press

_XMP_DATE = "2000-01-01T00:00:00+00:00"
_PDF_DATE = "D:20000101000000+00'00'"
"""PDF/X needs a date, and a fixed one keeps the file's bytes the same on every run."""
_STANDARD = "PDF/X-4"
_NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
}


def add_output_intent(pdf: PdfFile, press: Press) -> None:
    """Say which press the file's inks are meant for, and embed its profile."""
    intent = {
        "Type": "/OutputIntent",
        "S": "/GTS_PDFX",
        "OutputConditionIdentifier": pydyf.String(press.name),
        "Info": pydyf.String(press.name),
        "DestOutputProfile": pdf.add_stream(press.profile, N=4),
    }
    pdf.catalogue["OutputIntents"] = pydyf.Array([pydyf.Dictionary(intent)])


def add_metadata(pdf: PdfFile, title: str, identity: uuid.UUID) -> None:
    """Say that the file is PDF/X, both in its information and in XMP, which must agree."""
    pdf.info.update(
        Title=pydyf.String(title),
        CreationDate=pydyf.String(_PDF_DATE),
        ModDate=pydyf.String(_PDF_DATE),
        Trapped="/False",
        GTS_PDFXVersion=pydyf.String(_STANDARD),
    )
    # It is not compressed, so that programs which know nothing of PDF can find it.
    packet = pydyf.Stream([_xmp_packet(title, identity).encode()], {"Type": "/Metadata", "Subtype": "/XML"})
    pdf.catalogue["Metadata"] = pdf.add(packet)


def _xmp_packet(title: str, identity: uuid.UUID) -> str:
    properties = {
        "dc:format": "application/pdf",
        "dc:title": f'<rdf:Alt><rdf:li xml:lang="x-default">{escape(title, quote=False)}</rdf:li></rdf:Alt>',
        **dict.fromkeys(("xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"), _XMP_DATE),
        **dict.fromkeys(("xmp:CreatorTool", "pdf:Producer"), "tileart"),
        **dict.fromkeys(("xmpMM:DocumentID", "xmpMM:InstanceID"), f"uuid:{identity}"),
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        "pdf:Trapped": "False",
        "pdfxid:GTS_PDFXVersion": _STANDARD,
    }
    namespaces = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _NAMESPACES.items())
    elements = "".join(f"<{key}>{value}</{key}>" for key, value in properties.items())
    return (
        '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" {namespaces}>{elements}</rdf:Description>'
        '</rdf:RDF></x:xmpmeta><?xpacket end="w"?>'
    )
