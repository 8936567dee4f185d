"""Plain words for figures, shared by refusals, labels and cards."""

from bot.rules.items import QUALITIES, Item

_HEALTH = ((0.25, "near death"), (0.5, "bloodied"), (0.999999, "hurt"))


def coins(amount: int) -> str:
    return f"{amount:,} coin{'' if amount == 1 else 's'}"


def health(hp: int, max_hp: int, numbers: bool) -> str:
    if numbers:
        return f"{hp}/{max_hp} HP" + ("" if hp else ", down")
    if not hp:
        return "down"
    return next((word for share, word in _HEALTH if hp <= max_hp * share), "unhurt")


def item_facts(item: Item) -> str:
    facts = [QUALITIES[item.quality]] if item.quality else []
    if item.kind == "weapon":
        facts.append(f"{item.die}{' DEX' if item.score == 'dex' else ''}, set {item.set_damage}")
    elif item.kind == "armor":
        facts.append(f"{item.blocks}/{item.max_blocks} blocks")
    elif item.kind == "treasure":
        facts.append(f"worth {item.price * item.count:,}")
    else:
        facts.append(f"×{item.count}")
    if item.condition != "sound":
        facts.append(item.condition)
    return ", ".join(facts)
