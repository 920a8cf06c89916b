"""ELAN's XML: tiers of annotations, each between two time slots, over media files that play together."""

import json
import math
import mimetypes
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element, SubElement

import numpy as np
from pydantic import TypeAdapter

from nextclip.formats.documents import Document, shaped, xml_bytes
from nextclip.formats.ethograms import Bout, Media, add_bouts, lanes, media, milliseconds, remark
from nextclip.formats.findings import Findings
from nextclip.formats.sheets import Sheet, stems
from nextclip.values.errors import InvalidArgument
from nextclip.values.exchange import ImportOptions

_ROOT = "ANNOTATION_DOCUMENT"
_SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
_ACTIONS, _REMARKS = "nextclip actions", "nextclip remarks"  # the types of our tiers
_TICK = re.compile(r"x|y|yes|true|[\d\W]*", re.IGNORECASE)  # a value that says only "here"
_WATCHED = TypeAdapter(list[tuple[str, int, int]])


def recognises(document: Document, _options: ImportOptions) -> bool:
    return document.syntax == "xml" and document.xml.tag == _ROOT


def read(document: Document, findings: Findings) -> None:
    root = document.xml
    if root.tag != _ROOT:
        raise InvalidArgument(f"ELAN's XML starts with <{_ROOT}>, not <{root.tag}>.")
    if (units := next(root.iterfind("HEADER"), root).get("TIME_UNITS", "milliseconds")) != "milliseconds":
        raise InvalidArgument(
            f"its times are in {units[:40]!r}. Save it with ELAN, which writes milliseconds."
        )
    played = _played(document, findings)
    if all(each.video < 0 for each in played):
        return
    own = len(played) == 1 and root.findtext("HEADER/PROPERTY[@NAME='nextclip watched']")
    stated = shaped(_WATCHED, Document(document.path, own.encode()).json, "watched") if own else []
    add_bouts(findings, list(_bouts(root, findings)), played, "the annotations", None, stated)


def _played(document: Document, findings: Findings) -> list[Media]:
    """Its videos or, if it has only sound, the video that is named like that or like the file."""
    described = document.xml.findall("HEADER/MEDIA_DESCRIPTOR")
    videos = [each for each in described if not each.get("MIME_TYPE", "").startswith("audio")]
    played = []
    for each in (videos[:1] if findings.options.video else videos) or described[:1] or [Element("none")]:
        names = [
            unquote(each.get(url, "")).removeprefix("file:") for url in ("MEDIA_URL", "RELATIVE_MEDIA_URL")
        ]
        names = [re.sub(r"^(\.\.?/)+|^//(?=/)", "", name) for name in names if name]
        if not videos:
            names = [stem for name in names if findings.library.match(stem := PurePosixPath(name).stem)]
        played.append(media(findings, findings.video_of(document, *names), -_seconds(each, "TIME_ORIGIN", 0)))
    if sum(each.video >= 0 for each in played) > 1:
        findings.notes["{} had several videos; the annotations went to each.|file"] += 1
    return played


def _seconds(element: Element, attribute: str, otherwise: float) -> float:
    text = element.get(attribute, "").strip()
    if text and not re.fullmatch(r"-?\d{1,15}", text):
        raise InvalidArgument(f"a {attribute} should be whole milliseconds, not {text[:40]!r}.")
    return int(text) / 1000 if text else otherwise


def _bouts(root: Element, findings: Findings) -> Iterator[Bout]:
    slots = {
        slot.get("TIME_SLOT_ID"): _seconds(slot, "TIME_VALUE", math.nan) for slot in root.iter("TIME_SLOT")
    }
    kinds = root.iterfind("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]")
    controlled = {kind.get("LINGUISTIC_TYPE_ID") for kind in kinds} | {_ACTIONS}
    remarks = {
        each.get("ANNOTATION_REF"): each.findtext("ANNOTATION_VALUE", "")
        for each in root.iterfind(f"TIER[@LINGUISTIC_TYPE_REF='{_REMARKS}']/ANNOTATION/REF_ANNOTATION")
    }
    said = {
        heading.strip(): role.strip()
        for role, _, heading in (t.partition("=") for t in findings.options.columns)
    }
    for tier in root.iterfind("TIER"):
        name, kind = tier.get("TIER_ID", ""), tier.get("LINGUISTIC_TYPE_REF")
        found = tier.findall("ANNOTATION/ALIGNABLE_ANNOTATION")
        if kind == _REMARKS or said.get(name) == "ignore" or not len(tier):
            continue
        if not found or (tier.get("PARENT_REF") and kind not in controlled and name not in said):
            findings.note(f"The tier {name!r} was left out: it only describes or divides another.")
            continue
        values = [" ".join(each.findtext("ANNOTATION_VALUE", "").split()) for each in found]
        prose = kind not in controlled and sum(len(value.split()) > 3 for value in values) > len(values) / 3
        by_tier = prose or said.get(name) == "label" or (name == findings.options.label and kind != _ACTIONS)
        if prose:
            findings.note(f"The tier {name!r} holds sentences, so its name is their label.")
        for each, value, (start, end) in zip(found, values, _times(found, slots, name), strict=True):
            label = (
                name if by_tier or not value or (kind not in controlled and _TICK.fullmatch(value)) else value
            )
            identity = each.get("ANNOTATION_ID")
            yield Bout(label, start, end, remarks.get(identity, ""), f"annotation {identity} of {name!r}")


def _times(found: list[Element], slots: dict[str | None, float], tier: str) -> list[list[float]]:
    """A slot without a time lies evenly between its neighbours on the tier, as ELAN shows it."""
    ends = [each.get(side) for each in found for side in ("TIME_SLOT_REF1", "TIME_SLOT_REF2")]
    order = {slot: at for at, slot in enumerate(dict.fromkeys(ends))}
    times = np.array([slots.get(slot, math.nan) for slot in order])
    if not order.keys() <= slots.keys() or np.isnan(times[[0, -1]]).any():
        raise InvalidArgument(f"the tier {tier!r} has an annotation without a time.")
    known = np.flatnonzero(~np.isnan(times))
    pairs: list[list[float]] = (
        np.interp([order[slot] for slot in ends], known, times[known]).reshape(-1, 2).tolist()
    )
    return pairs


def write(sheets: Sequence[Sheet]) -> bytes:
    (sheet,) = sheets
    root = Element(_ROOT, _SCHEMA, AUTHOR="", DATE="2000-01-01T00:00:00Z", FORMAT="3.0", VERSION="3.0")
    header = SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    path = sheet.file.replace("\\", "/")
    SubElement(
        header,
        "MEDIA_DESCRIPTOR",
        MEDIA_URL=f"file:///{quote(path.lstrip('/'), '/:')}",
        MIME_TYPE=mimetypes.guess_type(path)[0] or "video/*",
        RELATIVE_MEDIA_URL=f"./{quote(PurePosixPath(path).name)}",
    )
    SubElement(header, "PROPERTY", NAME="nextclip watched").text = json.dumps(sheet.watched)
    placed = lanes(sheet.entries)
    SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId").text = str(2 * len(placed))
    ends = [
        (time, at, side)
        for at, (_, e) in enumerate(placed)
        for side, time in enumerate(milliseconds(sheet, e))
    ]
    order, slots = SubElement(root, "TIME_ORDER"), {}
    for number, (time, at, side) in enumerate(sorted(ends), 1):
        slots[at, side] = f"ts{number}"
        SubElement(order, "TIME_SLOT", TIME_SLOT_ID=f"ts{number}", TIME_VALUE=str(time))

    tiers: dict[tuple[str, int, str], Element] = {}
    taken: set[str] = set()

    def tier(label: str, lane: int, kind: str, **more: str) -> Element:
        if (label, lane, kind) not in tiers:
            name = label + f" ({lane + 1})" * bool(lane) + " remarks" * (kind == _REMARKS)
            while name in taken:
                name += "'"
            taken.add(name)
            tiers[label, lane, kind] = SubElement(root, "TIER", more, LINGUISTIC_TYPE_REF=kind, TIER_ID=name)
        return tiers[label, lane, kind]

    for label in sheet.labels:
        tier(label, 0, _ACTIONS)
    for at, (lane, entry) in enumerate(placed):
        parent, identity = tier(entry.label, lane, _ACTIONS), f"a{at + 1}"
        times = {"TIME_SLOT_REF1": slots[at, 0], "TIME_SLOT_REF2": slots[at, 1]}
        _annotate(parent, "ALIGNABLE_ANNOTATION", identity, entry.label, times)
        if text := remark(entry):
            child = tier(entry.label, lane, _REMARKS, PARENT_REF=parent.attrib["TIER_ID"])
            _annotate(child, "REF_ANNOTATION", f"a{len(placed) + at + 1}", text, {"ANNOTATION_REF": identity})
    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID=_ACTIONS, TIME_ALIGNABLE="true")
    tied = "Symbolic_Association"
    SubElement(root, "LINGUISTIC_TYPE", CONSTRAINTS=tied, LINGUISTIC_TYPE_ID=_REMARKS, TIME_ALIGNABLE="false")
    SubElement(root, "CONSTRAINT", DESCRIPTION="One annotation for one of the parent tier", STEREOTYPE=tied)
    return xml_bytes(root)


def _annotate(tier: Element, tag: str, identity: str, value: str, attributes: dict[str, str]) -> None:
    annotation = SubElement(SubElement(tier, "ANNOTATION"), tag, attributes, ANNOTATION_ID=identity)
    SubElement(annotation, "ANNOTATION_VALUE").text = value


def files(sheets: Sequence[Sheet]) -> dict[str, bytes]:
    return {f"{stem}.eaf": write([sheet]) for stem, sheet in stems(sheets)}
