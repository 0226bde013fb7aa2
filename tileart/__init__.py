"""tileart"""
