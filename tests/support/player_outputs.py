"""All that a standalone host lets players receive."""

from tests.support.rpc_client import RequestRejectedError, RpcClient


def get_summary_of_everyone(client):
    character_ids = [record["id"] for record in client.get_records("character/").values()]
    try:
        return client.request("get_player_summary", ids=character_ids)
    except RequestRejectedError as error:
        return str(error)


def collect_player_outputs(client, result):
    """Return the players' screen, its updates from the command's `result`, and the public chat."""
    chat_messages = result["chat_report"]["messages"]
    return {
        "table": client.get_player_view(),
        "cards": [
            views["open"]
            for views in result["cards"]
            if views["open"] and not views["is_refreshed"]
        ],
        "recap": client.run_command("/unnerved recap")["cards"][0]["gm"],
        "summary": get_summary_of_everyone(client),
        "chat": [message for message in chat_messages if message["is_public"]],
    }


class ChatClient(RpcClient):
    """Also requests Roll20's chat messages for each command."""

    def run_command(self, command, dice=None, **fields):
        return super().run_command(command, dice, include_chat_report=True, **fields)
