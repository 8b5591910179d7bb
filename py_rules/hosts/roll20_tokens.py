"""The `sync_tokens` operation: brings the table and Roll20's tokens into agreement."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from py_rules.core.transaction import Transaction
from py_rules.errors import UserError
from py_rules.hosts.roll20 import JournalReference, parse_name_texts
from py_rules.hosts.roll20_markers import inherit_markers, plan_markers
from py_rules.hosts.roll20_paste_questions import resolve_pastes
from py_rules.hosts.roll20_token_identities import apply_token_identities
from py_rules.hosts.roll20_token_index import SheetKey, Token, TokenIndex, get_sheet_name
from py_rules.hosts.roll20_token_links import TokenLinker
from py_rules.model import records
from py_rules.model.names import NameIndex, normalize_name
from py_rules.model.tokens import TokenTable

if TYPE_CHECKING:
    from py_rules.hosts import protocol


def sync_tokens(transaction: Transaction, request: protocol.TokenRequest) -> protocol.TokenResult:
    stored: TokenTable = transaction.read_record(records.TOKENS_KEY) or TokenTable()
    snapshot = request["snapshot"] or _create_empty_snapshot()
    characters = transaction.list_characters()
    index = TokenIndex(snapshot, request["journal"], characters, stored.identities)
    abandoned_texts = request.get("abandoned_records")
    table = inherit_markers(stored, abandoned_texts) if abandoned_texts else stored
    linker = TokenLinker(transaction, index, table)
    addressed_tokens, uses_selection = _find_addressed_tokens(transaction, index, linker, request)
    if request["snapshot"] is None:
        return _create_result({"changes": [], "page_ids_to_load": []})

    linker.follow_tokens()
    question = resolve_pastes(index, linker, addressed_tokens, request.get("paste_answers", {}))
    linker.link_tokens([] if question else addressed_tokens)
    linker.remove_tokenless_mob_members()
    apply_token_identities(transaction, index, linker)
    plan = plan_markers(transaction, index, linker, is_enabled=not stored.are_markers_off)
    if (table := linker.create_table()) != stored:
        transaction.writes[records.TOKENS_KEY] = table
    if question:
        return _create_result(plan, question=question)

    selected_ids: dict[str, None] = {}
    missing: dict[SheetKey, protocol.MissingSheet] = {}
    for token in addressed_tokens:
        if character := linker.find_character(token.id):
            selected_ids[character.id] = None
        elif key := index.find_sheet_key(token):
            name = index.journal_names.get(key.source_id, token.name)
            missing[key] = {"source": key.source_id, "name": name}
    if uses_selection and not (selected_ids or missing):
        raise UserError("roll20.tokens.noSheet")
    selection = list(selected_ids) if uses_selection else []
    return _create_result(plan, selection, missing.values())


def _create_result(
    plan: protocol.MarkerPlan,
    selection: Iterable[str] = (),
    missing: Iterable[protocol.MissingSheet] = (),
    question: protocol.PasteQuestion | None = None,
) -> protocol.TokenResult:
    return {"selection": [*selection], "missing": [*missing], "question": question, **plan}


def _create_empty_snapshot() -> protocol.TokenSnapshot:
    return {
        "time": 0,
        "pages": [],
        "active_page_id": "",
        "player_page_ids": [],
        "marker_tags": None,
    }


def _find_addressed_tokens(
    transaction: Transaction, index: TokenIndex, linker: TokenLinker, request: protocol.TokenRequest
) -> tuple[list[Token], bool]:
    """Return the tokens that the request's command is for, and whether they are the selection."""
    if "command" not in request:
        return [], False
    tokens_by_name = _index_tokens_by_name(transaction, index, linker)
    names = (*tokens_by_name, *index.journal_names.values())
    references = (JournalReference("", name) for name in names)
    name_index = NameIndex([*transaction.store.list_references(), *references])
    try:
        command, texts, has_targets = parse_name_texts(request["command"], name_index)
    except UserError:  # reported when the command runs
        return [], False
    if command.targets == "required" and not has_targets:
        selected_ids = request.get("selected_token_ids")
        if selected_ids is None or (selected_ids and request["snapshot"] is None):
            raise UserError("roll20.tokens.noSelection", command=command.name)
        tokens = [index.tokens[token_id] for token_id in selected_ids if token_id in index.tokens]
        return tokens, bool(selected_ids)
    tokens = []
    for text in map(normalize_name, texts):
        matches = [text] if text in name_index else name_index.find_by_prefix(text)
        tokens += tokens_by_name.get(matches[0], ()) if len(matches) == 1 else ()
    return tokens, False


def _index_tokens_by_name(
    transaction: Transaction, index: TokenIndex, linker: TokenLinker
) -> dict[str, list[Token]]:
    """Index the tokens on the GM's page by their sheet's name and, if it is unused, their own."""
    sheet_names = {SheetKey(source_id): name for source_id, name in index.journal_names.items()}
    for key, character_ids in index.character_ids.items():
        [character] = transaction.find_characters(character_ids[:1])
        sheet_names[key] = get_sheet_name(character, linker.identities.get(character.id))
    table_names = transaction.store.get_name_index()
    used_names = set(map(normalize_name, sheet_names.values()))
    tokens_by_name: dict[str, list[Token]] = {}
    for token in index.tokens.values():
        if token.page_id != index.snapshot["active_page_id"]:
            continue
        if (sheet_key := index.find_sheet_key(token)) and sheet_key in sheet_names:
            tokens_by_name.setdefault(normalize_name(sheet_names[sheet_key]), []).append(token)
        name = normalize_name(token.name)
        if name and name not in used_names and name not in table_names:
            tokens_by_name.setdefault(name, []).append(token)
    return tokens_by_name
