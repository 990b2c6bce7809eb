"""config.txt against the shipped configs. The pins are those of Raspberry Pi's overlays."""

import pytest

from obolos.config import load_config
from obolos.config.clashes import clashes
from obolos.pi.boards import identify
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.partition import Partition
from tests.support.fake_pi import BOARDS, CHECKOUT


@pytest.fixture
def found(tmp_path):
    def found(model, text):
        (tmp_path / "config.txt").write_text(text.replace("; ", "\n"))
        config = load_config(CHECKOUT / "wiring" / model / "config.toml", BOARDS[model])
        boot = ConfigTxt(Partition(tmp_path), identify(BOARDS[model]))
        return [clash.why for clash in clashes(boot, config)]

    return found


@pytest.mark.parametrize(
    ("model", "text", "why"),
    [
        ("pi4", "dtoverlay=w1-gpio", "GPIO 4, which is TX of /dev/ttyAMA3"),
        ("pi5", "dtoverlay=w1-gpio-pi5", "GPIO 4,"),
        ("pi4", "dtoverlay=w1-gpio-pullup,gpiopin=21", "GPIO 5,"),
        ("pi3", "dtoverlay=w1-gpio; dtparam=audio=on; dtparam=gpiopin=17", "gold.lid"),
        ("pi4", "dtoverlay=w1-gpio; dtoverlay=; dtparam=gpiopin=21", "GPIO 4,"),
        ("pi4", "dtoverlay=w1-gpio; dtoverlay=dwc2; dtparam=gpiopin=21", "GPIO 4,"),
        ("pi4", "dtoverlay=w1-gpio; [pi5]; dtparam=gpiopin=21", "GPIO 4,"),
        ("pi4", "dtoverlay=w1-gpio; [gpio6=1]; dtparam=gpiopin=21", "GPIO 4,"),
        ("pi3", "dtoverlay=w1-gpio; [gpio6=1]; dtparam=gpiopin=17", "GPIO 17,"),
        ("pi4", "dtoverlay=i2c-gpio", "GPIO 23, which is silver.button"),
        ("pi4", "dtoverlay=i2c-gpio,i2c_gpio_sda=2,i2c_gpio_scl=3", "SDA"),
        ("pi4", "dtoverlay=pps-gpio,gpiopin=4", "GPIO 4,"),
        ("pi3", "dtoverlay=pps-gpio", "table.buzzer"),
        ("pi3", "dtoverlay=pps-gpio:gpiopin=0x11  # the clock", "GPIO 17,"),
        ("zero2w", "dtoverlay=gpio-shutdown", "GPIO 3, which is SCL"),
        ("pi3", "dtoverlay=gpio-poweroff", "silver.led"),
        ("pi3", "dtparam=i2c_arm=on,i2s=on", "GPIO 18,"),
        ("pi3", "dtparam=i2s", "GPIO 18,"),
        ("pi3", "dtoverlay=vc4-kms-v3d; dtparam=act_led_gpio=16", "gold.led"),
        ("pi4", "dtoverlay=hifiberry-dacplus-std", "GPIO 18,"),
        ("pi3", "dtoverlay=pwm-2chan,pin=18,func=2,pin2=13,func2=4", "GPIO 18,"),
        ("pi3", "dtoverlay=audremap,pins_18_19", "GPIO 18,"),
        ("pi3", "dtoverlay=spi1-1cs", "GPIO 18,"),
        ("pi3", "dtoverlay=mcp2515-can0,oscillator=16000000", "display.reset"),
        ("pi4", "dtoverlay=i2c3,pins_2_3", "GPIO 2,"),
        ("pi4", "dtoverlay=uart5,ctsrts", "GPIO 14,"),
        ("pi4", "dtoverlay=uart1", "GPIO 14,"),
        ("pi5", "dtoverlay=uart0-pi5,ctsrts", "GPIO 16,"),
        ("pi5", "dtoverlay=i2c2", "GPIO 4,"),
        ("pi5", "dtoverlay=i2c1-pi5,pins_10_11", "moves SDA"),
        ("pi3", "dtoverlay=uart0,txd0_pin=32,rxd0_pin=33", "moves TX"),
        ("pi3", "dtoverlay=midi-uart0", "speed"),
        ("pi3", "dtoverlay=gpio-no-irq", "buttons"),
        ("pi4", "dtoverlay=pwm-gpio", "GPIO 4,"),
        ("pi3", "dtoverlay=pwm-gpio,gpio=17", "gold.lid"),
        ("pi3", "dtoverlay=pwm-gpio-fan", "table.buzzer"),
        ("pi5", "dtoverlay=ws2812-pio", "GPIO 4,"),
        ("pi3", "dtoverlay=chipcap2", "silver.led"),
        ("pi4", "dtoverlay=i2c-sensor,mpu6050", "GPIO 4,"),
        ("pi4", "dtoverlay=i2c-rtc,ds3231,i2c6", "gold.button"),
        ("pi3", "dtoverlay=qca7000-uart0", "GPIO 14,"),
        ("zero2w", "dtoverlay=dwc2,dr_mode=peripheral", "only USB port"),
        ("pi3", "dtoverlay=pi3-miniuart-bt; dtoverlay=disable-bt", "Bluetooth"),
        ("pi3", "dtoverlay=a-makers-own,int_pin=22", "gold.button"),
        ("pi3", "[gpio6=1]; dtoverlay=gpio-ir", "GPIO 18,"),
    ],
)
def test_a_clash_is_named(found, model, text, why):
    [said] = found(model, text)
    assert why in said


@pytest.mark.parametrize(
    ("model", "text"),
    [
        ("pi4", "dtoverlay=w1-gpio; dtparam=gpiopin=21"),
        ("pi3", "dtoverlay=w1-gpio; dtoverlay=pps-gpio,gpiopin=4"),  # Silver is on USB
        ("pi4", "dtoverlay=gpio-shutdown,gpio_pin=21,gpio_pull=up,active_low=1"),
        ("pi4", "dtoverlay=i2c-gpio,i2c_gpio_sda=6,i2c_gpio_scl=13,i2c_gpio_delay_us=2,bus=3"),
        ("pi4", "dtoverlay=i2c-rtc,ds3231; dtoverlay=i2c1,pins_2_3; dtparam=spi=on,audio=on"),
        ("pi4", "dtoverlay=pwm-2chan,pin=12,func=4,pin2=13,func2=4; dtoverlay=audremap"),
        ("pi4", "dtoverlay=uart0; dtoverlay=uart3,ctsrts; dtoverlay=uart5; dtoverlay=uart2-pi5"),
        ("pi5", "dtoverlay=uart0-pi5; dtoverlay=uart2; dtoverlay=uart1; dtoverlay=i2c6"),
        ("pi4", "dtoverlay=mcp23017,noints; dtoverlay=gpio-fan; dtoverlay=i2c-sensor,bme280"),
        ("pi4", "dtparam=i2s=on; dtparam=i2s=off"),
        ("pi4", "dtoverlay=vc4-kms-v3d; #dtoverlay=gpio-ir; dtparam=gpio_pin=18"),
        ("pi4", "[pi3]; dtoverlay=gpio-ir; [cm4]; dtoverlay=pwm; [none]; [pi4]; dtoverlay=pwm"),
        ("pi4", "dtoverlay=pps-gpio,gpiopin=" + "9" * 5000),
        ("pi4", "dtoverlay=pwm-gpio,gpio=21; dtoverlay=i2c-sensor,mpu6050,int_pin=6"),
        ("pi4", "dtoverlay=dwc2,dr_mode=peripheral; dtoverlay=imx708; dtparam=i2c_vc=on"),
        ("zero2w", "dtoverlay=dwc2,dr_mode=host"),
    ],
    ids=lambda text: text[:40],
)
def test_the_harmless_is_left_alone(found, model, text):
    assert found(model, text) == []
