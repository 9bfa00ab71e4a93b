title: Inputs
id: inputs
language: en
colors:
  cats: blue
  dogs: orange
