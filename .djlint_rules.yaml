- rule:
    name: T900
    message: The line is over 120 characters. Break it between attributes or tags.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$
