"""From the blocks of any back end to passages, with their headings, lead-ins and stance."""
