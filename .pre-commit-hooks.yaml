- id: cardwright-check
  name: Check rulebooks
  entry: cardwright check
  language: python
  files: \.rules$
- id: cardwright-test
  name: Run the examples of rulebooks
  entry: cardwright test
  language: python
  files: \.rules$
