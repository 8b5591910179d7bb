"""The odds that a check form shows before the roll."""

from tests.support.rpc_client import RpcClient
from tests.support.tables import create_dcc_text, create_risus_text, create_stat_line


def test_morale_forecast_has_odds_for_each_character_that_would_roll():
    client = RpcClient(create_dcc_text(will=1), create_stat_line())
    client.run_command("/unnerved set Orc immune=yes")
    ada_row, orc_row = client.request("get_forecast", command="/morale Ada Orc")["rows"]
    assert (ada_row["pass"], ada_row["harm"], len(ada_row["repeated"])) == (0.55, 0.05, 10)
    assert orc_row["pass"] is None


def test_sanity_forecast_has_odds_and_cost_for_each_pump():
    client = RpcClient(create_risus_text())
    [row] = client.request("get_forecast", command="/sanity Bo 10")["rows"]
    pump_costs = [(option["pump"], option["left"]) for option in row["pumps"]]
    assert pump_costs == [(0, 3), (1, 2), (2, 1), (3, 0)]
    odds = client.request("get_odds", command="/sanity Bo 10")
    assert row["pumps"][0]["pass"] == odds["pass"] == 0.625
