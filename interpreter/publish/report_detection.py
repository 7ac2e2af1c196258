"""Recognises a report that Cardwright wrote, so that a command may replace it."""

from interpreter.catalogue import playtests, sweeps


def is_report(content: bytes) -> bool:
    """Whether it is a report. A CSV file to which a designer has added a column is not."""
    from interpreter.publish.html.document import is_report_page

    text = content.decode("utf-8-sig", "replace")
    headings = text.partition("\r\n")[0]
    endings = (sweeps.CSV_HEADINGS[-1], sweeps.CSV_BOUNDS[-1].format(name=""))
    return (
        headings == ",".join(playtests.CSV_HEADINGS)
        or (",".join(sweeps.CSV_HEADINGS) in headings and headings.rstrip('"').endswith(endings))
        or is_report_page(text)
    )
