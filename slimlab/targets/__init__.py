"""What files are made for: conversion, quantization and costs."""
