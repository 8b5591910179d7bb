"""Decides what to do with the copies of a table in a Roll20 game's handouts.

Roll20 silently drops one of two concurrent writes to a handout, so each browser writes only its
own. A lineage is a version vector. Histories are never merged, so a table that has the last change
of another table has all of its changes.
"""

from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from py_rules.i18n.message import Message, create_message
from py_rules.limits import Count
from py_rules.model.records import FORMAT_VERSION
from py_rules.storage.codec import (
    DecodeError,
    decode_value,
    encode_value,
    parse_json,
    serialize_json,
)

if TYPE_CHECKING:
    from py_rules.hosts import roll20_backup_protocol as protocol

# How many outdated handouts of other browsers are kept.
SPARE_HANDOUT_COUNT = 2
MAX_DISMISSED_IDS = 200


class _Summary(NamedTuple):
    """Stored with each copy. A later format must keep these fields, and may add others."""

    format: Count
    game_id: str
    game_name: str
    author: str
    author_id: str
    revision: str
    change_counts: dict[str, Count]
    last_writer_id: str
    dismissed_ids: tuple[str, ...]

    def contains(self, other: _Summary) -> bool:
        """Return whether this table has every change of `other`."""
        writer_id = other.last_writer_id
        return self.change_counts.get(writer_id, 0) >= other.change_counts.get(writer_id, 0)

    def count_changes_beyond(self, other: _Summary) -> int:
        return sum(
            max(0, count - other.change_counts.get(writer_id, 0))
            for writer_id, count in self.change_counts.items()
        )


class _Copy(NamedTuple):
    handout: protocol.BackupHandout
    summary: _Summary

    @property
    def is_supported(self) -> bool:
        return self.summary.format <= FORMAT_VERSION

    @property
    def is_disposable(self) -> bool:
        """The handout holds nothing but a copy that this version understands."""
        return self.is_supported and self.handout["state"] == "intact"


def _parse_summary(text: str) -> _Summary | None:
    with suppress(DecodeError):
        data = parse_json(text)
        if type(data) is dict:
            known_fields = {name: data[name] for name in _Summary._fields if name in data}
            summary: _Summary = decode_value(_Summary, known_fields)
            if summary.change_counts.get(summary.last_writer_id):
                return summary
    return None


def _list_newest_ids(*ids: str) -> list[str]:
    return list(dict.fromkeys(ids))[-MAX_DISMISSED_IDS:]


class _Planner:
    def __init__(self, request: protocol.BackupRequest) -> None:
        self._request = request
        lineage = request["lineage"]
        self._has_table = bool(lineage)
        self._table = _Summary(
            format=FORMAT_VERSION,
            game_id=request["game_id"],
            game_name=request["game_name"],
            author=request["author"],
            author_id=request["author_id"],
            revision=request["revision"],
            change_counts=dict(lineage),
            last_writer_id=lineage[-1][0] if lineage else "",
            dismissed_ids=tuple(request["dismissed_ids"]),
        )
        self._copies: list[_Copy] = []
        """Newest first."""
        self._unreadable_handouts: list[protocol.BackupHandout] = []
        for handout in sorted(request["handouts"], key=lambda item: -item["saved_time"]):
            if summary := _parse_summary(handout["summary"]):
                self._copies.append(_Copy(handout, summary))
            elif handout["state"] != "empty":
                self._unreadable_handouts.append(handout)
        self._outdated_copies = [
            copy for copy in self._copies if self._table.contains(copy.summary)
        ]
        self._heads = self._list_heads()

    def _list_heads(self) -> list[_Copy]:
        """Return one copy of each history that has changes which no other table has."""
        heads: list[_Copy] = []
        # Of two equal copies, the one that players cannot edit is used.
        for copy in sorted(self._copies, key=lambda item: item.handout["is_shared"]):
            tables = [self._table, *(head.summary for head in heads)]
            if not any(table.contains(copy.summary) for table in tables):
                heads = [head for head in heads if not copy.summary.contains(head.summary)]
                heads.append(copy)
        return heads

    def _is_continuation(self, copy: _Copy) -> bool:
        return (
            self._has_table
            and copy.summary.contains(self._table)
            and copy.summary.game_id == self._table.game_id
            and copy.is_supported
            and not copy.handout["is_shared"]
        )

    def _list_undecided_heads(self) -> list[_Copy]:
        """Omit each head that a GM has decided against, in this browser or in another."""
        dismissed_ids = set(self._table.dismissed_ids)
        for copy in self._outdated_copies:
            if copy.summary.contains(self._table):
                dismissed_ids.update(copy.summary.dismissed_ids)
        heads = [
            head
            for head in self._heads
            if self._is_continuation(head) or head.summary.last_writer_id not in dismissed_ids
        ]
        summaries = [head.summary for head in heads]
        preferred_heads = [
            head
            for head in heads
            if not any(
                head.summary.last_writer_id in other.dismissed_ids
                and other.last_writer_id not in head.summary.dismissed_ids
                for other in summaries
            )
        ]
        return preferred_heads or heads

    def _create_load(self, copy: _Copy) -> protocol.BackupLoad | None:
        table, summary = self._table, copy.summary
        is_outdated, has_whole_table = table.contains(summary), summary.contains(table)
        is_redundant = is_outdated and has_whole_table and not self._request["is_damaged"]
        if is_redundant or not copy.is_supported:
            return None
        lineage = sorted(
            summary.change_counts.items(), key=lambda item: item[0] == summary.last_writer_id
        )
        # A rollback is a change. Otherwise a later copy would count as its continuation.
        if is_outdated and not has_whole_table:
            lineage.append((table.revision, 1))
        dismissed_ids = _list_newest_ids(
            *summary.dismissed_ids,
            *table.dismissed_ids,
            *(head.summary.last_writer_id for head in self._heads),
            *([] if has_whole_table else [table.last_writer_id]),
        )
        return {
            "lineage": lineage,
            "dismissed_ids": [item for item in dismissed_ids if item != lineage[-1][0]],
            "should_keep_table": not has_whole_table,
            "leader_id": None if is_outdated else summary.author_id,
        }

    def _describe_copy(self, copy: _Copy) -> protocol.BackupCopy:
        table, (handout, summary) = self._table, copy
        sentences = []
        if summary.author:
            sentences.append(create_message("roll20.backup.author", name=summary.author))
        if summary.game_id != table.game_id:
            sentences.append(create_message("roll20.backup.otherGame", name=summary.game_name))
        if not table.contains(summary):
            count = summary.count_changes_beyond(table)
            sentences.append(create_message("roll20.backup.ahead", count=count))
        if not summary.contains(table):
            count = table.count_changes_beyond(summary)
            sentences.append(create_message("roll20.backup.behind", count=count))
        elif table.contains(summary):
            sentences.append(create_message("roll20.backup.equal"))
        if not copy.is_supported:
            sentences.append(create_message("roll20.backup.newer"))
        return _create_copy_view(handout, sentences, self._create_load(copy))

    def _create_question(self, heads: list[_Copy]) -> protocol.BackupQuestion | None:
        copies = list(map(self._describe_copy, heads))
        new_ids = [head.summary.last_writer_id for head in self._heads]
        if not self._has_table:
            unreadable_handouts = [
                handout
                for handout in self._unreadable_handouts
                if handout["id"] not in self._table.dismissed_ids
            ]
            copies += map(_describe_unreadable_handout, unreadable_handouts)
            new_ids += [handout["id"] for handout in unreadable_handouts]
        if not copies:
            return None
        if self._has_table:
            text = create_message("roll20.backup.differs")
            decline_label = create_message("roll20.backup.keep")
        else:
            text = create_message("roll20.backup.offer")
            decline_label = create_message("roll20.backup.startEmpty")
        return {
            "text": text,
            "copies": copies,
            "decline_label": decline_label,
            "dismissed_ids": _list_newest_ids(*self._table.dismissed_ids, *new_ids),
        }

    def _find_own_handout(self) -> protocol.BackupHandout | None:
        own_id = self._request["own_handout_id"]
        return next((item for item in self._request["handouts"] if item["id"] == own_id), None)

    def _plan_write(self) -> protocol.BackupWrite | None:
        """A handout is overwritten only if no player can read it, and nothing in it is lost."""
        if not self._has_table:
            return None
        summary = serialize_json(encode_value(self._table))
        handout = self._find_own_handout()
        if not handout or handout["is_shared"]:
            return {"handout_id": None, "summary": summary}
        if copy := next((item for item in self._copies if item.handout is handout), None):
            if copy.summary == self._table:
                return None
            is_writable = copy.is_disposable and self._table.contains(copy.summary)
        else:
            is_writable = handout["state"] == "empty" or self._request["has_failed_write"]
        return {"handout_id": handout["id"] if is_writable else None, "summary": summary}

    def _list_warnings(self, erase_ids: list[str]) -> list[Message]:
        warnings = []
        for handout in self._request["handouts"]:
            if handout["id"] in erase_ids:
                warnings.append(create_message("roll20.backup.erased", name=handout["name"]))
            elif handout["is_shared"] and handout["state"] not in ("empty", "timeout"):
                warnings.append(create_message("roll20.backup.shared", name=handout["name"]))
        for handout in self._unreadable_handouts if self._has_table else ():
            if handout is not self._find_own_handout():
                if handout["state"] == "timeout":
                    warnings.append(create_message("roll20.backup.unchecked", name=handout["name"]))
            elif not self._request["has_failed_write"]:
                warnings.append(create_message("roll20.backup.abandoned", name=handout["name"]))
        return warnings

    def create_plan(self) -> protocol.BackupPlan:
        heads = self._list_undecided_heads()
        has_successor = len(heads) == 1 and self._is_continuation(heads[0])
        write = None if has_successor else self._plan_write()
        disposable_copies = [copy for copy in self._outdated_copies if copy.is_disposable]
        erase_ids = [handout["id"] for handout, _ in disposable_copies if handout["is_shared"]]
        spare_ids = [
            handout["id"]
            for handout, summary in disposable_copies
            if handout["is_original"]
            and not handout["is_shared"]
            and handout is not self._find_own_handout()
            and summary.game_id == self._table.game_id
        ]
        other_gm_ids = set(self._request["online_player_ids"]) - {self._table.author_id}
        other_gm_handouts = [
            handout
            for handout, summary in self._copies
            if summary.author_id in other_gm_ids and summary.game_id == self._table.game_id
        ]
        return {
            "copies": [
                *map(self._describe_copy, self._copies),
                *map(_describe_unreadable_handout, self._unreadable_handouts),
            ],
            "question": None if has_successor else self._create_question(heads),
            "successor": self._describe_copy(heads[0]) if has_successor else None,
            "write": write,
            "erase_ids": erase_ids,
            "delete_ids": [] if write or has_successor else spare_ids[SPARE_HANDOUT_COUNT:],
            "warnings": self._list_warnings(erase_ids),
            "has_other_gm": bool(other_gm_handouts),
            "awaited_ids": [item["id"] for item in other_gm_handouts if item["is_write_announced"]],
        }


def _create_copy_view(
    handout: protocol.BackupHandout, sentences: list[Message], load: protocol.BackupLoad | None
) -> protocol.BackupCopy:
    if handout["is_shared"]:
        sentences = [*sentences, create_message("roll20.backup.playerAccess")]
    return {
        "id": handout["id"],
        "name": handout["name"],
        "saved_time": handout["saved_time"],
        "sentences": sentences,
        "load": load,
    }


def _describe_unreadable_handout(handout: protocol.BackupHandout) -> protocol.BackupCopy:
    key = "roll20.backup.timeout" if handout["state"] == "timeout" else "roll20.backup.damaged"
    return _create_copy_view(handout, [create_message(key)], None)


def plan_backup(request: protocol.BackupRequest) -> protocol.BackupPlan:
    return _Planner(request).create_plan()
