"""Generates handrank's tables. The `tablegen` command is the only public interface."""

__all__: list[str] = []
