"""The computer's levels: easy, normal and hard."""
