"""Matches a sheet's columns to fields: as the user named them, then by header, then by contents."""

import re
from collections.abc import Sequence

from arettic.spreadsheets.columns import WITH_SPARE_COLUMNS, Columns, cell_at
from arettic.spreadsheets.contents import ADDRESSES, SOCIAL_PAGE, Content, column_contents
from arettic.spreadsheets.headers import MAX_HEADER_LENGTH, by_position, is_usual, plain, rank, same
from arettic.spreadsheets.sheet import Sheet
from arettic.spreadsheets.table import Choice, SheetError, listed
from arettic.spreadsheets.wanted import Wanted

NAME_PARTS = frozenset({"first_name", "last_name"})
# Exports have several of these as a rule, and the first is as good as any.
FIRST_WILL_DO = frozenset({"phone", "country", "title"})
# For each field, the contents that give away its column, the surest first.
SHOWN_BY = {
    "email": (Content.EMAIL,),
    "linkedin_url": (Content.PROFILE,),
    "domain": (Content.DOMAIN,),
    "url": (Content.PAGE, Content.DOMAIN),
    "phone": (Content.PHONE,),
    "company": (Content.COMPANY,),
    "first_name": (Content.FIRST_NAME,),
    "last_name": (Content.LAST_NAME,),
    "full_name": (Content.FULL_NAME, Content.LIKE_A_NAME),
}
# Such a column may be full of addresses, but they are not the lead's.
SOMEONE_ELSE = re.compile(
    "owner|manager|assistant|assign|creat|modif|updat|sender|refer|parent|competitor|source|fax"
    "|expected|logo|photo|image|corporate|(?:company|main|hq)(?:main)?phone|(?:by|rep)(?:email)?$"
)
BY_POSITION_HINT = (
    "If that row is a lead, name the columns by position: they are called Column 1, Column 2 and"
    " so on."
)


def match_columns(sheet: Sheet, wanted: Wanted) -> Columns:
    """Raises SheetError if a needed field has no column, or if two that differ could be one."""
    columns = suggest_columns(sheet, wanted)
    if columns.problems:
        raise columns.problems[0]
    return columns


def suggest_columns(sheet: Sheet, wanted: Wanted) -> Columns:
    """As much as can be matched, with the problems listed, for someone to confirm or correct."""
    return _Matching(sheet, wanted).columns()


class _Matching:
    def __init__(self, sheet: Sheet, wanted: Wanted) -> None:
        self.sheet, self.wanted, self.headers = sheet, wanted, sheet.headers
        self.contents = column_contents(sheet.sample)
        self.may_lack_header = sheet.is_header_in_doubt and not self.contents
        self.positions: dict[str, list[int]] = {}
        self.notes = list(sheet.notes)
        self.problems: list[SheetError] = []

    def columns(self) -> Columns:
        named = self.wanted.named
        for field, header in named.items():
            if header:
                self._by_name(field, header)
        # First and last name would win over the whole name that the user asked for.
        overruled = NAME_PARTS if named.get("full_name") else frozenset()
        for find in (self._by_header, self._by_contents):
            for field in self.wanted.fields:
                if field not in named and field not in overruled and field not in self.positions:
                    find(field)
        for field, problem in self.wanted.lacking(self.positions.keys())[:1]:
            self.problems.append(self._no_column(field, problem))
        if self.may_lack_header and self.positions:
            self.notes.append(
                f"Row {self.sheet.header.row + 1} is read as the header. {BY_POSITION_HINT}"
            )
        self._note_social_pages()
        headers = {field: self.headers[columns[0]] for field, columns in self.positions.items()}
        return Columns(self.positions, headers, self.notes, self.problems)

    def _no_column(self, field: str, problem: str) -> SheetError:
        message = (
            f"No column was found: {f'{field} {problem}'.strip()}. "
            f"The headers are {listed(self.headers)}."
        )
        header = self.headers[0][:MAX_HEADER_LENGTH] if len(self.headers) == 1 else "HEADER"
        names = [header if self.sheet.has_header else by_position(0)]
        if self.may_lack_header:
            message, names = f"{message} {BY_POSITION_HINT}", [by_position(0), header]
        return SheetError(message, *(Choice("column", name, field or "FIELD") for name in names))

    def _free(self) -> list[int]:
        taken = {column for columns in self.positions.values() for column in columns}
        return [column for column in range(len(self.headers)) if column not in taken]

    def _by_name(self, field: str, name: str) -> None:
        numbered = list(enumerate(self.headers))
        found = (
            [at for at, header in numbered if header == name.strip()]
            or [at for at, header in numbered if same(header, name)]
            or [at for at, _ in numbered if same(by_position(at), name)]
        )
        if len(found) == 1:
            self.positions[field] = found
        elif found:
            problem = f"For {field}, several columns are headed {name[:40]!r}."
            self.problems.append(
                SheetError(problem, *(Choice("column", by_position(at), field) for at in found))
            )
        else:
            problem = f"For {field}, no column is headed {name[:40]!r}."
            self.problems.append(SheetError(f"{problem} The headers are {listed(self.headers)}."))

    def _by_header(self, field: str) -> None:
        if field == "full_name" and self.positions.keys() >= NAME_PARTS:
            return
        ranks = {
            column: found
            for column in self._free()
            if (found := rank(self.headers[column], field)) is not None
            and not self._contradicts(column, field)
        }
        filled = [column for column in ranks if column in self.sheet.digests]
        ordered = sorted(filled or ranks, key=lambda column: ranks[column])
        if not ordered:
            return
        best = [column for column in ordered if ranks[column] == ranks[ordered[0]]]
        if field not in FIRST_WILL_DO and len({self.sheet.digests.get(at) for at in best}) > 1:
            self._ask(field, best)
            return
        spares = ordered[1:] if filled and field in WITH_SPARE_COLUMNS else []
        # A bare `URL` or an `Email domain` is too unsure to stand in for an empty `Website`.
        spares = [at for at in spares if plain(self.headers[at]) not in ("url", "emaildomain")]
        self.positions[field] = [ordered[0], *spares]
        main = f"{field} is read from {self.headers[ordered[0]]!r}"
        if spares:
            others = listed(self.headers[column] for column in spares)
            self.notes.append(f"{main}, or where that is empty from {others}.")
        elif len({self.sheet.digests.get(at) for at in best}) > 1:
            self.notes.append(f"{main}, not {listed(self.headers[at] for at in best[1:])}.")

    def _contradicts(self, column: int, field: str) -> bool:
        """LinkedIn heads its profiles `URL`, and a list of accounts heads its companies `Name`."""
        content, header = self.contents.get(column), plain(self.headers[column])
        if field == "domain":
            return content is Content.PROFILE or (
                content is Content.SOCIAL_PAGE and header == "url"
            )
        if field == "full_name":
            return content in ADDRESSES or (content is Content.COMPANY and "name" in header[:4])
        return False

    def _by_contents(self, field: str) -> None:
        has_name = "full_name" in self.positions or self.positions.keys() >= NAME_PARTS
        if has_name and field in (*NAME_PARTS, "full_name"):
            return
        if any(choice.field == field for problem in self.problems for choice in problem.choices):
            return
        for content in SHOWN_BY.get(field, ()):
            found = [
                column
                for column in self._free()
                if self.contents.get(column) is content and self._may_infer(column, content)
            ]
            if len(found) == 1:
                self.positions[field] = found
                header = self.headers[found[0]]
                self.notes.append(f"{header!r} holds {content}, so it is read as {field}.")
                return
            if found:
                if self.wanted.lacking(self.positions.keys()):
                    self._ask(field, found)
                return

    def _may_infer(self, column: int, content: Content) -> bool:
        header = self.headers[column]
        if content is Content.LIKE_A_NAME:
            return not self.sheet.has_header and not ADDRESSES.isdisjoint(self.contents.values())
        if content in ADDRESSES or content is Content.PHONE:
            return not SOMEONE_ELSE.search(plain(header))
        is_vague = not is_usual(header) or plain(header) in ("name", "names")
        return is_vague and not SOMEONE_ELSE.search(plain(header))

    def _ask(self, field: str, columns: Sequence[int]) -> None:
        headers = [self.headers[column] for column in columns]
        if len(set(headers)) < len(headers):
            headers = [by_position(column) for column in columns]
        choices = (Choice("column", header, field) for header in headers)
        self.problems.append(SheetError(f"Several columns could be {field}.", *choices))

    def _note_social_pages(self) -> None:
        for column in self.positions.get("domain", ()):
            if any(SOCIAL_PAGE.match(cell_at(row, column)) for row in self.sheet.sample):
                self.notes.append(
                    f"Pages on LinkedIn and other social sites in {self.headers[column]!r} "
                    "are not read as domains."
                )
