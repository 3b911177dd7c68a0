"""The usual way: the fit lab in stock Streamlit and scikit-learn, with the sweep cached.

Run: streamlit run streamlit_app.py --server.address 127.0.0.1 --browser.gatherUsageStats false
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import PolynomialFeatures

DEGREES = np.arange(16)


def make_data(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, n)
    return x[:, None], np.sin(np.pi * x) + rng.normal(0, 0.3, n)


def make_model(degree: int) -> Pipeline:
    return Pipeline([("poly", PolynomialFeatures(degree)), ("ols", LinearRegression())])


@st.cache_data
def sweep(X: np.ndarray, y: np.ndarray, X_test: np.ndarray, y_test: np.ndarray) -> tuple[np.ndarray, ...]:
    """Train, test and 10-fold CV mean squared error for every degree."""
    _, scores = validation_curve(
        make_model(1),
        X,
        y,
        param_name="poly__degree",
        param_range=DEGREES,
        cv=KFold(10),
        scoring="neg_mean_squared_error",
    )
    models = [make_model(int(d)).fit(X, y) for d in DEGREES]
    train = [mean_squared_error(y, m.predict(X)) for m in models]
    test = [mean_squared_error(y_test, m.predict(X_test)) for m in models]
    return np.array(train), np.array(test), -scores.mean(axis=1)


st.set_page_config(layout="wide")
st.title("Polynomial fit")
degree = st.slider("Degree", 0, 15, 3)

X, y = make_data(30, seed=0)
X_test, y_test = make_data(1000, seed=1)
train, test, cv = sweep(X, y, X_test, y_test)
grid = np.linspace(-1, 1, 200)
fitted = make_model(degree).fit(X, y).predict(grid[:, None])

fit_fig = go.Figure()
fit_fig.add_trace(go.Scatter(x=X[:, 0], y=y, mode="markers", name="data"))
fit_fig.add_trace(go.Scatter(x=grid, y=np.sin(np.pi * grid), mode="lines", name="truth"))
fit_fig.add_trace(go.Scatter(x=grid, y=fitted, mode="lines", name="fit"))
fit_fig.update_layout(height=420, xaxis_title="x", yaxis_title="y", yaxis_range=[-2, 2])

risk_fig = go.Figure()
for name, errors in [("train", train), ("test", test), ("10-fold CV", cv)]:
    risk_fig.add_trace(go.Scatter(x=DEGREES, y=errors, mode="lines+markers", name=name))
risk_fig.add_trace(go.Scatter(x=[degree, degree], y=[0.01, 100], mode="lines", showlegend=False))
risk_fig.update_layout(
    height=420, xaxis_title="degree", yaxis_title="MSE", yaxis_type="log", yaxis_range=[-2, 2]
)

left, right = st.columns(2)
left.plotly_chart(fit_fig)
right.plotly_chart(risk_fig)
for column, label, errors in zip(st.columns(3), ["Train", "Test", "CV"], [train, test, cv], strict=True):
    column.metric(f"{label} MSE", f"{errors[degree]:.3f}")
