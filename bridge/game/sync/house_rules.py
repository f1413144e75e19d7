"""Checks the options that a table sends, so that a slip in a setting never reaches the rules."""

from msgspec.structs import replace

from bridge.game.state.transaction import Transaction
from bridge.inputs.option_readers import readers_of
from bridge.inputs.readers import InputError
from bridge.protocol.world import Settings
from bridge.store.format import BadOption
from bridge.translate import speaking
from engine import Options

_READERS = readers_of(Options)


def checked_options(tx: Transaction, wanted: Settings) -> Options:
    """Return the wanted options. An invalid one keeps its last value, and the DM is told why."""
    good, refused = {}, []
    with speaking(wanted.language):
        for name, read in _READERS.items():
            try:
                good[name] = read(getattr(wanted.options, name))
            except InputError as error:
                refused.append(BadOption(name, str(error)))
    told = tx.prompts_of(BadOption).items()
    tx.dismiss(*[key for key, kind in told if kind not in refused])
    for kind in refused:
        tx.add_prompt(kind)
    return replace(tx.settings.options, **good)
