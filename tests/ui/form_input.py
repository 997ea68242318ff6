"""Typing and dropping, for the tests of screens with fields."""

import pygame


def hotspot(driver, name):
    return next(spot.rect for spot in driver.window.painter.hotspots if name in (spot.id, spot.label))


def keystroke(driver, scancode, mod=0):
    driver.post(pygame.KEYDOWN, scancode=scancode, key=0, mod=mod)
    driver.release(scancode)
    driver.settle()


def fill(driver, name, text):
    driver.click(hotspot(driver, name).center)
    keystroke(driver, pygame.KSCAN_A, pygame.KMOD_LCTRL)
    driver.type(text)


def drop(driver, path):
    driver.post(pygame.DROPFILE, file=str(path))
    driver.settle()


def write_user_file(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path
