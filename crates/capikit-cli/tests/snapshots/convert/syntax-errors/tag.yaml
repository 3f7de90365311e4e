name: !include name.txt
