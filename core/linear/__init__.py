"""Linear models, f(x) = w·x + b (Zhou, chapter 3), and the perceptron (Li Hang, chapter 2).

Each module opens with the book's own few lines. Parameters are θ = (w…, b), and two classes are Y = ±1.
"""
