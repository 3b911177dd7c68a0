"""What the stage receives: a scene as named parts, and the patches between scenes. No Streamlit here."""
