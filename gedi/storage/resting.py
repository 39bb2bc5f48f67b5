"""A file as it was opened, kept small while its document is held only for its history."""

import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from gedi.formats import gedi_xml
from gedi.formats.gedi_xml import PageSource, Source
from gedi.model.document import Document
from gedi.model.page import Page


class Resting:
    """Parsed, a file takes twenty times its size. So it is parsed again if it is needed again."""

    def __init__(self, source: Source) -> None:
        markup = source.markup
        places = {page: at for at, (page, _) in enumerate(gedi_xml.pages_in(markup))}
        pool = ThreadPoolExecutor(1)  # or a page turn would wait for it
        self._name, self._packed = markup.name, pool.submit(zlib.compress, markup.data, 1)
        pool.shutdown(wait=False)
        self._layout = [(places[p.element] if p.element else None, p.implied) for p in source.pages]

    @property
    def source(self) -> Source:
        return self._awake[0]

    def page(self, index: int) -> Page:
        return self._awake[1].pages[index]

    @cached_property
    def _awake(self) -> tuple[Source, Document]:
        markup = gedi_xml.parse(zlib.decompress(self._packed.result()), self._name)
        listed = gedi_xml.pages_in(markup)
        pages = [
            PageSource(None if at is None else listed[at][0], implied)
            for at, implied in self._layout
        ]
        return gedi_xml.read(markup, pages)
