"""HTML: an explained `example`, what a `notebook` shows, the `report`, and the page of the `service`."""
