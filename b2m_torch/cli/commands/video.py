from pathlib import Path

import click

from b2m_torch.cli import options
from b2m_torch.cli.display import progress_bars


@click.command("video")
@click.argument("file", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The folder for tables and sheets.")
@click.option("--no-faces", is_flag=True, help="Find only shots and scenes.")
@click.option("--faces", type=options.PATH, help="A folder with a folder of photos per character.")
@click.option("--face-embedder", metavar="MODEL", help="facenet, a weights file or an image model.")
@click.option("--decoder", type=click.Choice(["pyav", "decord"]), help="[default: pyav]")
@options.device
@options.config
def command(
    file: Path,
    out: Path,
    no_faces: bool,
    faces: Path | None,
    face_embedder: str | None,
    decoder: str | None,
    device: str | None,
    config: Path | None,
) -> None:
    """Find a video's shots, scenes and faces."""
    from b2m_torch.config import load_settings
    from b2m_torch.stages.video_alone import analyse_video

    video = {
        "faces": False if no_faces else None,
        "face_embedder": face_embedder,
        "decoder": decoder,
    }
    settings = load_settings(config=config, device=device, video=video)
    with progress_bars() as progress:
        episode = analyse_video(file, out, faces=faces, config=settings, progress=progress)
    for notice in episode.notices:
        click.echo(notice, err=True)
    tracks = f", face tracks: {len(episode.tracks)}" if settings.video.faces else ""
    click.echo(f"Shots: {len(episode.shots)}, scenes: {len(episode.scenes)}{tracks}. Wrote {out}")
