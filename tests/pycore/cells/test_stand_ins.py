"""The stand-ins for IPython.display accept what notebooks pass to the real classes."""

from pycore.cells.stand_ins import YouTubeVideo


def test_a_video_takes_autoplay_after_its_size():
    video = YouTubeVideo("abc", 640, 360, True)
    assert (video.id, video.width, video.height) == ("abc", 640, 360)
    assert video.src == "https://www.youtube.com/watch?v=abc"
