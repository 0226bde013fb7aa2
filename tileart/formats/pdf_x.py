"""What a CMYK PDF with embedded fonts still needs to be PDF/X-4: an output intent, and metadata that says so."""

from html import escape
from typing import Any

from tileart.formats.pdf_identity import BLANK_IDENTITY
from tileart.formats.press import Press

_DATE = "2000-01-01T00:00:00+00:00"
"""It is the one that ReportLab gives a file whose bytes must repeat."""
_SPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
}


def mark_as_pdf_x(document: Any, title: str, press: Press) -> None:
    from reportlab.pdfbase import pdfdoc

    def entries(**own: object) -> Any:
        return pdfdoc.PDFDictionary(own)

    name, text = pdfdoc.PDFName, pdfdoc.PDFString
    profile = pdfdoc.PDFStream(entries(N=4), press.profile, [pdfdoc.PDFZCompress])
    intent = entries(
        Type=name("OutputIntent"),
        S=name("GTS_PDFX"),
        OutputConditionIdentifier=text(press.name),
        Info=text(press.name),
        DestOutputProfile=document.Reference(profile),
    )
    catalogue = document.Catalog
    catalogue.__NoDefault__ = [*dict.fromkeys([*catalogue.__NoDefault__, "OutputIntents", "Metadata"])]
    catalogue.OutputIntents = pdfdoc.PDFArray([intent])
    packet = _packet(title).encode()
    catalogue.Metadata = document.Reference(
        pdfdoc.PDFStream(entries(Type=name("Metadata"), Subtype=name("XML")), packet, [])
    )
    date, maker = text("D:20000101000000+00'00'"), text("tileart")
    document.info = entries(
        Title=text(title),
        Creator=maker,
        Producer=maker,
        CreationDate=date,
        ModDate=date,
        Trapped=name("False"),
        GTS_PDFXVersion=text("PDF/X-4"),
    )
    # ReportLab asks the information to add itself to the file's id, which is replaced in any case.
    document.info.digest = lambda signature: None


def _packet(title: str) -> str:
    facts = {
        "dc:format": "application/pdf",
        "dc:title": f'<rdf:Alt><rdf:li xml:lang="x-default">{escape(title, quote=False)}</rdf:li></rdf:Alt>',
        **dict.fromkeys(("xmp:CreateDate", "xmp:ModifyDate", "xmp:MetadataDate"), _DATE),
        **dict.fromkeys(("xmp:CreatorTool", "pdf:Producer"), "tileart"),
        **dict.fromkeys(("xmpMM:DocumentID", "xmpMM:InstanceID"), BLANK_IDENTITY),
        "xmpMM:VersionID": "1",
        "xmpMM:RenditionClass": "default",
        "pdf:Trapped": "False",
        "pdfxid:GTS_PDFXVersion": "PDF/X-4",
    }
    spaces = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _SPACES.items())
    return (
        '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?><x:xmpmeta xmlns:x="adobe:ns:meta/">'
        f'<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" {spaces}>'
        + "".join(f"<{key}>{value}</{key}>" for key, value in facts.items())
        + '</rdf:Description></rdf:RDF></x:xmpmeta><?xpacket end="w"?>'
    )
