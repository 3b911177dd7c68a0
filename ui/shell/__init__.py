"""The Streamlit page around the stage."""
