"""Runs notebooks in a real Jupyter kernel."""

import nbclient
import zmq
from jupyter_client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type
from traitlets.config import Config


class Shell(AsyncZMQSocketChannel):
    """nbclient sends an Output widget's state on this socket while it waits for a reply there.

    A send can swallow ZeroMQ's signal that the reply has come, so the socket is asked again.
    """

    def send(self, msg):
        super().send(msg)
        self.socket.get(zmq.EVENTS)


class Client(AsyncKernelClient):
    shell_channel_class = Type(Shell)


def notebook_client(notebook, **options):
    config = Config(AsyncKernelManager={"client_class": f"{__name__}.Client"})
    return nbclient.NotebookClient(notebook, config=config, **options)
