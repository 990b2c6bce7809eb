"""The only users of nfcpy, pyserial, gpiozero and luma.

`Readers`, `Panel` and `Pins` each work in the background, outlive their hardware, and speak only
by posting events. Beneath each lies a plain blocking class that raises the errors of
`obolos.devices.errors`.
"""
