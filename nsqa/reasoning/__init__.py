"""From a premise and a hypothesis to an explained verdict."""
