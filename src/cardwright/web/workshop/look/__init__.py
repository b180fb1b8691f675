"""The Look view: a layout's boxes, fonts and colours."""
