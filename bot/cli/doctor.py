from dataclasses import asdict

from typer import Exit

from bot import errors
from bot.cli import flags, output

STYLES = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def doctor(json: flags.Json = False) -> None:
    """Check this desktop, and say how to mend what is wrong."""
    from bot.jobs.doctor import Health, examine

    status = errors.Exit.DONE
    for finding in examine():
        if json:
            output.record(asdict(finding))
        else:
            cure = f"\n{'':21}To mend: {finding.cure}" if finding.cure else ""
            line = f"{finding.health:8} {finding.check:11} {finding.detail}{cure}"
            output.say(line, STYLES[finding.health])
        if finding.health is Health.FAILED:
            status = errors.Exit.COULD_NOT
    raise Exit(status)
