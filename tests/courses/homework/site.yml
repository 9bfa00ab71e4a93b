id: statistics-101
title: Statistics 101
