bibliography: works.bib
