"""The services behind the Share menu."""

from ui.stage.call import Service

SERVICES: dict[str, Service] = {}
