"""The Movement phase, and how squads and regiments move."""
