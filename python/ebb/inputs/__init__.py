"""What a file is: Python looks at each one, and hands SQL an explicit reader for its rows."""
