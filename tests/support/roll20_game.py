"""A Roll20 game for Python tests. It carries tokens to the engine and back, as the panel does."""

import copy
import itertools
import json

from tests.support.rpc_client import RpcClient

PC_ATTRIBUTES = {"personality_total": 10, "intelligence": 10, "luck": 10, "will_save": 0}
NPC_ATTRIBUTES = {"is_npc": "1", "will": "+0", "act": "1d20"}


class Roll20Game:
    """Each page starts with a map, and the GM and the players start on "crypt"."""

    def __init__(self, client=None):
        self.client = client or RpcClient(has_read_only_sheets=True)
        self.sheets, self.controlled_sources = {}, set()
        self.tokens, self.unloaded_page_ids = {}, set()
        self.page_ids = ["crypt", "tower"]
        self.active_page_id, self.player_page_ids = "crypt", ["crypt"]
        self.time, self.marker_tags = 1000, None
        self._token_numbers = itertools.count(1)
        for page_id in self.page_ids:
            self.add_token("", page=page_id, layer="map")

    def add_sheet(self, name, attributes=NPC_ATTRIBUTES, *, is_controlled=False, sheet_id=None):
        sheet_id = sheet_id or name
        attribs = [{"name": key, "current": value} for key, value in attributes.items()]
        self.sheets[f"roll20:{sheet_id}"] = {"oldId": sheet_id, "name": name, "attribs": attribs}
        if is_controlled:
            self.controlled_sources.add(f"roll20:{sheet_id}")

    def export_sheet(self, source):
        export = {"schema_version": 3, "type": "character", "character": self.sheets[source]}
        return {"text": json.dumps(export)}

    def add_token(self, sheet_name, **values):
        token_id = f"-T{next(self._token_numbers)}"
        self.tokens[token_id] = {
            "source": sheet_name and f"roll20:{sheet_name}",
            "name": sheet_name,
            "page": self.active_page_id,
            "layer": "objects",
            "markers": "",
            "controller_ids": [],
            **values,
        }
        return token_id

    def add_tokens(self, sheet_name, count, **values):
        return [self.add_token(sheet_name, **values) for _ in range(count)]

    def edit_token(self, token_id, **values):
        self.tokens[token_id] |= values
        self.sync_tokens()

    def delete_token(self, token_id):
        """Return the token's values, for `paste_token`."""
        token = self.tokens.pop(token_id)
        self.sync_tokens()
        return token

    def paste_token(self, token):
        token_id = self.add_token("", **(copy.copy(token) | {"page": self.active_page_id}))
        self.sync_tokens()
        return token_id

    def move_everyone(self, page_id):
        self.active_page_id, self.player_page_ids = page_id, [page_id]
        self.sync_tokens()

    def get_markers(self, *token_ids):
        return [self.tokens[token_id]["markers"] for token_id in token_ids]

    def create_request(self):
        pages = {page_id: [] for page_id in self.page_ids}
        for token_id, token in self.tokens.items():
            if token["page"] not in self.unloaded_page_ids:
                pages[token["page"]].append({"id": token_id, **token})
        snapshot = {
            "time": self.time,
            "pages": [{"id": page_id, "tokens": tokens} for page_id, tokens in pages.items()],
            "active_page_id": self.active_page_id,
            "player_page_ids": self.player_page_ids,
            "marker_tags": self.marker_tags,
        }
        journal = [
            {"source": key, "name": sheet["name"], "is_controlled": key in self.controlled_sources}
            for key, sheet in self.sheets.items()
        ]
        return {"snapshot": snapshot, "journal": journal}

    def sync_tokens(self, **fields):
        result = self.client.request("sync_tokens", **self.create_request(), **fields)["tokens"]
        for change in result["changes"]:
            assert self.tokens[change["token_id"]]["markers"] == change["before"]
            self.tokens[change["token_id"]]["markers"] = change["after"]
        if result["changes"]:
            assert not self.sync_tokens()["changes"]
        return result

    def find_paste_question(self, token_id):
        return self.sync_tokens(command="/morale", selected_token_ids=[token_id])["question"]

    def answer_paste_question(self, token_id, *, is_pasted):
        answers = {self.find_paste_question(token_id)["id"]: is_pasted}
        self.sync_tokens(command="/morale", selected_token_ids=[token_id], paste_answers=answers)

    def replace_table(self, client):
        abandoned_record = self.client.documents["tokens"]
        self.client = client
        return self.sync_tokens(abandoned_records=[abandoned_record])

    def run_command(self, command, dice=None, *, selected=()):
        """Return the GM's and the players' view of the first card. Any paste question is denied."""
        fields = {"command": command, "selected_token_ids": list(selected)}
        result = self.sync_tokens(**fields)
        while question := result["question"]:
            result = self.sync_tokens(**fields, paste_answers={question["id"]: False})
        if sources := [item["source"] for item in result["missing"] if item["source"]]:
            self.client.request("import_characters", texts=list(map(self.export_sheet, sources)))
            result = self.sync_tokens(**fields)
        response = self.client.run_command(command, dice, selection=result["selection"])
        self.sync_tokens()
        return response["cards"][0]

    def list_targets(self, names="", *, selected=()):
        card = self.run_command(f"/unnerved status {names}", selected=selected)
        return [row["name"] for row in card["gm"]["rows"]]

    def get_status(self, token_id):
        [name] = self.list_targets(selected=[token_id])
        return self.client.get_status(name)

    def list_table_names(self):
        return [panel["name"] for panel in self.client.get_gm_view()["board"]["panels"]]


def create_sample_game():
    """Its journal has Ada, whom a player controls, and the NPC Beastman."""
    game = Roll20Game()
    game.add_sheet("Ada", PC_ATTRIBUTES, is_controlled=True)
    game.add_sheet("Beastman")
    return game
