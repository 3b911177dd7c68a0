"""The Streamlit app: a page for each lab, and the routes that reach the engine."""
