"""LaTeX for a paper that builds on a run: macros, the set-up, and a document of all exhibits."""

from collections.abc import Iterator, Mapping

from fhe_assay.exhibits.drawn import DrawnStudy
from fhe_assay.exhibits.latex_table import caption, key
from fhe_assay.exhibits.latex_text import escaped
from fhe_assay.schema.manifest import Manifest

_LOOK_UP = r"""% The numbers of an fhe-assay run, by key: \assay{STUDY/CLAIM/BACKEND}, and likewise
% \assayinterval and \assayverdict; \assaypublished{STUDY/CLAIM}. An unknown key is an error.
\providecommand{\assaylookup}[2]{\ifcsname assay:#1:\detokenize{#2}\endcsname
  \csname assay:#1:\detokenize{#2}\endcsname
  \else\PackageError{fhe-assay}{This run has no #1 for \detokenize{#2}}{See macros.tex.}\fi}
\providecommand{\assaydefine}[3]{\expandafter\def\csname assay:#1:\detokenize{#2}\endcsname{#3}}
\providecommand{\assay}[1]{\assaylookup{value}{#1}}
\providecommand{\assayinterval}[1]{\assaylookup{interval}{#1}}
\providecommand{\assayverdict}[1]{\assaylookup{verdict}{#1}}
\providecommand{\assaypublished}[1]{\assaylookup{published}{#1}}
"""
_HYPOTHESIS = "\\providecommand{\\assayhypothesis}[1]{\\assaylookup{hypothesis}{#1}}\n"
_PREAMBLE = r"""\documentclass{article}
\usepackage[a4paper,textwidth=7in,vmargin=0.7in]{geometry}
\usepackage{booktabs,graphicx}
\input{macros}
\begin{document}
\section*{Set-up}
\input{setup}
"""


def macros(studies: Mapping[str, DrawnStudy]) -> str:
    """A value keeps its marks, so that a modelled or insecure one cannot pass for another."""
    lines = (
        rf"\assaydefine{{{kind}}}{{{key(name)}}}{{{escaped(text)}}}"
        for study, content in studies.items()
        for kind, name, text in _definitions(study, content)
    )
    hypotheses = any(claim.hypothesis for content in studies.values() for claim in content.claims)
    return (
        _LOOK_UP + _HYPOTHESIS * hypotheses + "".join(f"{line}\n" for line in dict.fromkeys(lines))
    )


def document(manifest: Manifest, studies: Mapping[str, DrawnStudy]) -> str:
    """It shows how each file is taken in, and that they all compile."""
    lines = []
    for study, content in studies.items():
        lines += ["", rf"\section*{{{escaped(manifest.studies[study].title or study)}}}"]
        lines.append(r"\suppressfloats[t]")
        for claim in content.claims:
            if claim.kind == "headline" and claim.decides and claim.ours.basis:
                name = key(f"{study}/{claim.id}/{claim.backend}")
                lines.append(
                    rf"\par {escaped(claim.statement.rstrip('.'))}. On {escaped(claim.backend)}: "
                    rf"\assay{{{name}}}, \assayverdict{{{name}}}."
                )
        for name, exhibit in content.exhibits.items():
            if exhibit.figure:
                lines += [
                    r"\begin{figure*}",
                    rf"\centering\includegraphics{{{study}/{name}.pdf}}",
                    rf"\caption{{{caption(exhibit.grid)}}}",
                    rf"\label{{fig:{key(f'{study}/{name}')}}}",
                    r"\end{figure*}",
                ]
            lines += [rf"\input{{{study}/{name}.tex}}", r"\clearpage"]
    return _PREAMBLE + "\n".join([*lines, r"\end{document}", ""])


def _definitions(study: str, content: DrawnStudy) -> Iterator[tuple[str, str, str]]:
    for claim in sorted(content.claims, key=lambda claim: claim.kind != "headline"):
        name = f"{study}/{claim.id}"
        if claim.hypothesis:
            yield "hypothesis", name, claim.hypothesis
        else:
            yield "published", name, claim.published + " (broken)" * claim.broken
        if claim.verdict != "not-run":
            name += f"/{claim.backend}"
            yield "value", name, claim.ours.with_marks
            yield "verdict", name, claim.verdict
            if claim.ours.interval:
                yield "interval", name, claim.ours.interval
    for improvement in content.improvements:
        for effect in improvement.effects:
            if effect.ends:
                name = f"{study}/{improvement.id}/{effect.backend}".rstrip("/")
                yield "value", name, " to ".join(end.with_marks for end in effect.ends)
