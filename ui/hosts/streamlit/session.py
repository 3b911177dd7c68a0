"""The link between a Streamlit session and a state. The address bar holds the settings; nothing else does."""

from dataclasses import dataclass, field

import streamlit as st

from occamlab.ui.engine.link import State, change_state, read_state
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.scene import Changes


@dataclass
class Session:
    course: Course
    page: str
    visitor: Visitor = field(default_factory=Visitor)
    acknowledged: int = 0
    """The number of the stage's last commit."""
    committed: str = ""
    """The link of that commit, whose scene the stage therefore has."""

    def state(self) -> State:
        lang = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
        query = {"lang": lang, **st.query_params.to_dict()}
        return self.keep(read_state(self.course.load(self.page), query, self.visitor.tables))

    def keep(self, state: State) -> State:
        self.visitor.notice(state)
        return state

    def show(self, state: State) -> None:
        """Put a state of this page in the address bar."""
        st.query_params.from_dict(dict(self.keep(state).query))

    def change(self, changes: Changes) -> list[str]:
        """Assign to targets, as the stage does. Returns a message for each value that could not be used."""
        state = change_state(self.state(), changes)
        self.show(state)
        return [problem.text(state.texts) for problem in state.problems]


def open_session(course: Course, page: str) -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(course, page)
    session: Session = st.session_state.session
    session.page = page
    return session
