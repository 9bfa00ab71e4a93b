id: lab
title: Lab
language: en
