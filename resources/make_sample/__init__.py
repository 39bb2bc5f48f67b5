"""Draws the sample collection in resources/sample, with its ground truth.

Run `python -m resources.make_sample` from the repository root. Every page has its own seed,
so a change to one page leaves the others as they were. All firms and people are invented.

Needs Pillow with raqm (for Arabic) and the fonts of these Debian packages:
fonts-liberation, fonts-urw-base35, fonts-hosny-amiri, fonts-dkg-handwriting, fonts-breip.
"""
