"""The routes and guards that the app adds to the Streamlit server."""
